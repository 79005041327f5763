<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="distance" tilewidth="16" tileheight="16" tilecount="960" columns="24">
 <image source="distance.png" width="384" height="640"/>
</tileset>
